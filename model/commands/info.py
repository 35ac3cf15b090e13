"""List the shipped models, or print one model's card."""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", nargs="?", help="a shipped name or a folder")


def run(arguments: argparse.Namespace) -> None:
    from model import store

    for name in [arguments.model] if arguments.model else store.shipped_models():
        folder = store.locate(name)
        model = store.read(folder)
        network = model.network
        kind = f"{'attention-' if network.attention else ''}{network.encoder.upper()}-CRF"
        size = sum(array.size for array in model.weights.values())
        f1 = model.card.get("dev_f1", {}).get("all", "unknown")
        print(f"{name}: {kind}, {size:,} weights, {' '.join(model.scheme.labels)}, dev F1 {f1}")
        if arguments.model:
            print(f"folder: {folder}")
            if (folder / "README.md").is_file():
                print("\n" + (folder / "README.md").read_text("utf-8"), end="")
