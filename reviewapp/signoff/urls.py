from django.urls import URLPattern, URLResolver, include, path

from reviewapp.signoff.views import deciding, findings, inbox, records

review_patterns = [
    path("ask/", deciding.ask, name="ask"),
    path("override/", deciding.override, name="override"),
    path("findings/<slug:finding_id>/remark/", findings.remark, name="remark"),
    path("record.json", records.record_json, name="record-json"),
    path("record.pdf", records.record_pdf, name="record-pdf"),
]

matter_patterns: list[URLPattern | URLResolver] = [
    path("sign-off/", deciding.overview, name="matter"),
    path("sign-off/<uuid:signoff_id>/decide/", deciding.decide, name="decide"),
    path("sign-off/<uuid:signoff_id>/sent/", deciding.mark_sent, name="mark-sent"),
    path("sign-off/<uuid:signoff_id>/withdraw/", deciding.withdraw, name="withdraw"),
    path("waivers/<int:waiver_id>/withdraw/", findings.withdraw_waiver, name="withdraw-waiver"),
    path("audit/", records.trail, name="trail"),
    path("reviews/<uuid:review_id>/", include(review_patterns)),
]

app_name = "signoff"
urlpatterns = [
    path("sign-off/", inbox.inbox, name="inbox"),
    path("matters/<uuid:matter_id>/", include(matter_patterns)),
]
