from django.apps import AppConfig


class MattersConfig(AppConfig):
    name = "reviewapp.matters"

    def ready(self) -> None:
        from reviewapp.matters.services import outcomes
        from reviewapp.runs import signals

        signals.run_finished.connect(outcomes.review_conclude)
        signals.run_reopened.connect(outcomes.review_reopen)
