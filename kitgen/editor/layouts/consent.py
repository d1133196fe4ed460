"""A change that is made only once the user has agreed to what it costs."""


class NeedsConsentError(Exception):
    """The question to put, and the words for the button that agrees to it."""

    def __init__(self, question: str, answer: str) -> None:
        super().__init__(question)
        self.question, self.answer = question, answer
