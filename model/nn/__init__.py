"""The networks, in torch. Every tensor is packed: one row a character (see `model.kernels`)."""
