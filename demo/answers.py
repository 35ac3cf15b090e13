"""What the page shows for a text and its settings."""

from typing import NamedTuple

from demo.models import MAX_TEXT, Choice, Models
from demo.views import decoders
from demo.views.attention import attention
from demo.views.heatmap import heatmap
from demo.words import Words
from model import Explanation, Tagger

WHY = "decoders", "lattice", "measured", "apart", "readings"
INSIDE = "transitions", "attention"

_SEARCHED = 600  # characters, for a sentence in which the decoders differ
_READINGS = 5


class Question(NamedTuple):
    text: str
    choice: Choice
    other: str = ""  # a model to set beside it
    why: bool = False  # whether that section is open
    inside: bool = False
    shade: str = "crf"
    scale: float = 0
    mask: bool = False


def answer(models: Models, asked: Question, say: Words) -> dict[str, str]:
    """HTML by the view's name. A closed section's views are left out."""
    views = dict.fromkeys(WHY * asked.why + INSIDE * asked.inside, "")
    if len(asked.text) > MAX_TEXT:
        return views | {"entities": say.note("too_long", limit=MAX_TEXT)}
    if not asked.text.strip():
        return views | {"entities": say.note("empty")}
    text = asked.text.encode(errors="replace").decode()  # a browser can send half of an emoji
    entities = _entities(models, text, asked, say)
    if views:
        tagger = models[asked.choice.model]
        piece, which = _sentence(tagger, text, say)
        which += say.note("no_dictionary") * bool(asked.choice.dictionary.strip())
        if asked.why:
            docs = [(say.plain(name), tagger(piece.text, name)) for name in ("softmax", "crf")]
            views["decoders"] = which + decoders.side_by_side(docs)
            views["lattice"] = decoders.compare(piece, asked.shade, say)
            views["measured"] = decoders.measured(tagger.card, say)
            views["apart"] = decoders.apart(piece, asked.scale, asked.mask, say)
            views["readings"] = decoders.readings(tagger.readings(piece.text, _READINGS))
        if asked.inside:
            views["transitions"] = which + heatmap(piece, say)
            views["attention"] = attention(piece, say)
    return views | {"entities": entities}


def _entities(models: Models, text: str, asked: Question, say: Words) -> str:
    choice, problem = asked.choice, models.dictionary_problem(asked.choice, say)
    if problem:
        choice = choice._replace(dictionary="")
    names = filter(None, [choice.model, asked.other])
    docs = [(name, next(models.tag([text], choice._replace(model=name)))) for name in names]
    return (decoders.side_by_side(docs) if asked.other else docs[0][1].as_html()) + problem


def _sentence(tagger: Tagger, text: str, say: Words) -> tuple[Explanation, str]:
    """The one to explain, and a note of which it is."""
    text = text.strip()
    # A piece has up to 512 characters, so none that starts within reach is cut short.
    pieces = [p for p in tagger.explain(text[: _SEARCHED + 512]) if p.text.strip()]
    differing = (p for p in pieces if p.start < _SEARCHED and p.crf != p.softmax)
    piece = next(differing, pieces[0])
    which = say.note("which", number=pieces.index(piece) + 1, limit=_SEARCHED)
    return piece, which * (piece.text != text)
