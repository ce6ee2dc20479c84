"""Which environment variables steer Coldread, so that tests can start from none of them."""

_PREFIXES = ("COLDREAD_", "AWS_", "CELERY_")
_NAMES = {"DATABASE_URL", "REDIS_URL", "EMAIL_URL"}


def is_product_variable(name):
    return name in _NAMES or name.startswith(_PREFIXES)


def is_model_variable(name):
    return name.startswith("ANTHROPIC_")
