from django.urls import URLPattern, URLResolver, include, path

from reviewapp.runpages.views import listing
from reviewapp.statements import views
from reviewapp.statements.models import SavedLedger

ledger_patterns: list[URLPattern | URLResolver] = [
    path("", views.result, name="result"),
    path("statements/<int:number>/", views.month, name="month"),
    path("files/<int:index>/page-at/<int:offset>.png", views.page_image, name="page-image"),
    path("ledger.csv", views.csv_file, name="csv"),
    path("ledger.xlsx", views.xlsx_file, name="xlsx"),
    path("use-as-source/", views.use_as_source, name="use"),
    path("", include("reviewapp.runpages.urls")),
]

app_name = "statements"
urlpatterns = [
    path("", listing, {"model": SavedLedger}, name="list"),
    path("new/", views.new_ledger, name="new"),
    path("<uuid:ledger_id>/", include(ledger_patterns), {"model": SavedLedger}),
]
