"""Samples lie below the interface, so they only mark their words for it to translate."""


def N_(message: str) -> str:
    return message
