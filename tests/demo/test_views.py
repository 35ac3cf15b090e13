import re

import numpy as np

from demo.views.decoders import compare
from demo.views.entities import highlight
from demo.views.heatmap import heatmap
from model import Doc, Explanation, Span

NO = -np.inf
MATRIX = np.array([[1, 0.5, NO, 0], [0, -1, 2, 0], [0, -2, 1, 0], [0, 0, NO, NO]])
PIECE = Explanation(0, "去<京", ("O", "B-<X>", "I-<X>"), MATRIX, crf=[0, 1, 2], softmax=[0, 2, 2])


def test_markup_in_text_and_labels_stays_text():
    doc = Doc("<img>北京<img>", [Span(3, 8, '"><img>', "g>北京<", 0.5)])
    assert "<img" not in highlight(doc)
    assert "<X" not in compare([PIECE]) + heatmap(PIECE, [PIECE])


def test_differences_and_illegal_transitions_are_counted_and_marked():
    html = compare([PIECE])
    assert "differ at 1 character " in html
    assert "1 illegal transition (✕): O → I-&lt;X&gt;" in html
    assert html.count("zt-differs") == html.count("zt-illegal") == 1


def test_the_heatmap_outlines_the_cells_that_the_path_takes():
    svg = heatmap(PIECE, [PIECE])
    assert svg.count('"zt-forbidden"') == 3

    def corners(pattern):
        return {(float(x) // 4, float(y) // 4) for x, y in re.findall(pattern, svg)}

    taken = "start → O|O → B-&lt;X&gt;|B-&lt;X&gt; → I-&lt;X&gt;|I-&lt;X&gt; → end"
    cells = corners(rf'<title>(?:{taken}):[^<]*</title><rect x="([\d.]+)" y="([\d.]+)"')
    assert len(cells) == 4
    assert corners(r'<rect x="([\d.]+)" y="([\d.]+)"[^>]*"zt-taken"') == cells
