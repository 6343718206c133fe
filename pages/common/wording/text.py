"""Users' text, made to fit."""


def shorten(text: str, most: int) -> str:
    """Cut in the middle, since long names often differ only at the end."""
    text = " ".join(text.split())
    tail = (most - 1) // 3
    return text if len(text) <= most else f"{text[: most - 1 - tail]}…{text[len(text) - tail :]}"
