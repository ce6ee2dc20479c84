from importlib import import_module

from django.apps import AppConfig


class SignoffConfig(AppConfig):
    name = "reviewapp.signoff"

    def ready(self) -> None:
        import_module("reviewapp.signoff.receivers")
