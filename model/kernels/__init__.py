"""The loops over characters.

Sentences are packed end to end with no padding: sentence b is rows `offsets[b]:offsets[b + 1]`,
and none is empty. N is the number of characters, B of sentences, T of tags, H of hidden units.
A transition matrix is [T + 1, T + 1], from row to column; the last index is the sentence's edge.

`reference` holds a short torch twin of each numeric kernel, `gpu` their Triton forms, and
`ops` picks one by device.
"""
