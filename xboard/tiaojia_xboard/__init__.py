"""Plays Tiaojia's games in XBoard, against any UGI engine."""


class Failure(Exception):
    """Something went wrong, and the message tells the user what."""
