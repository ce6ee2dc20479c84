"""Why a model gave no usable answer, in words for the person who is waiting for it."""


class ModelFailure(Exception):
    pass


class PassingFailure(ModelFailure):
    """Worth another try."""

    def __init__(self, reason: str, retry_after: float | None = None) -> None:
        super().__init__(reason)
        self.retry_after = retry_after


BUSY = "The model service was too busy to answer, after several tries. Run this job again later."
BROKEN = "The connection to the model kept breaking. Check the network and run this job again."
TOO_SLOW = "The model was still answering when its time ran out. Run this job again."
MALFORMED = "The model's answer was not in the required form, so none of it was used."
TOO_LARGE = (
    "The documents were more than the model can take at once. "
    "Lower COLDREAD_CONTEXT_TOKENS, so that they are sent in parts."
)
CAP_REACHED = "The spending cap for this review was reached. Raise it and run this job again."
KEPT_FOR_PANEL = (
    "The spending cap would not cover both this step and the reviewers. "
    "Raise the cap and run this job again."
)
CANCELLED = "The run was cancelled."

BY_STOP_REASON = {
    "refusal": "The model declined to read these documents, so a person must make this check.",
    "max_tokens": "The model's answer was cut off before its end, so none of it was used.",
    "model_context_window_exceeded": TOO_LARGE,
}
BY_STATUS = {
    400: "The model service would not accept the request. Check the model's name and settings.",
    401: "The model service did not accept the API key. Check ANTHROPIC_API_KEY.",
    402: "The account with the model service has no credit left.",
    403: "The API key is not allowed to use this model.",
    404: "The model service does not know this model. Check its name and ANTHROPIC_BASE_URL.",
    413: TOO_LARGE,
}
