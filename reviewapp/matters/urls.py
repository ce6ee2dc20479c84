from django.urls import URLPattern, URLResolver, include, path

from reviewapp.matters.views import (
    assumptions,
    dashboard,
    downloads,
    keeping,
    listing,
    preparing,
    reviewers,
    revisions,
    snapshots,
    sources,
)

file_patterns = [
    path("", sources.file_page, name="file"),
    path("passage/", sources.passage, name="passage"),
    path("page-at/<int:offset>.png", sources.page_image, name="page-image"),
    path("correct/", sources.correct_value, name="correct-value"),
    path("original/", downloads.original, name="original"),
    path("remove/", preparing.remove_file, name="remove-file"),
]

review_patterns = [
    path("", dashboard.dashboard, name="review"),
    path("claims/<int:number>/", dashboard.claim_evidence, name="claim-evidence"),
    path("progress/", dashboard.progress, name="progress"),
    path("cancel/", dashboard.cancel, name="cancel"),
    path("retry/", dashboard.retry, name="retry"),
    path(
        "findings/<str:finding_id>/assumes/<int:index>/",
        assumptions.answer_assumption,
        name="assumption",
    ),
    path("cited-pages/<int:number>/", snapshots.snapshot_page, name="snapshot"),
    path("cited-pages/<int:number>/copy/", snapshots.snapshot_copy, name="snapshot-copy"),
    path("revision/", revisions.revision, name="revision"),
    path("revision/accept/", revisions.accept, name="accept"),
    path("tracked-changes.docx", downloads.tracked_changes, name="tracked-changes"),
    path("comments.docx", downloads.comments, name="comments"),
    path("report.json", downloads.report_json, name="report"),
    path("test-case/", downloads.saved_case, name="test-case"),
]

matter_patterns: list[URLPattern | URLResolver] = [
    path("", dashboard.dashboard, name="dashboard"),
    path("documents/", preparing.prepare, name="prepare"),
    path("start/", dashboard.start, name="start"),
    path("history/", dashboard.history, name="history"),
    path("settings/", keeping.matter_settings, name="settings"),
    path("legal-hold/", keeping.legal_hold, name="legal-hold"),
    path("delete/", keeping.delete, name="delete"),
    path("files/<uuid:file_id>/", include(file_patterns)),
    path("reviews/<uuid:review_id>/", include(review_patterns)),
]

app_name = "matters"
urlpatterns = [
    path("", listing.matter_list, name="list"),
    path("matters/new/", preparing.new_matter, name="new"),
    path("matters/sample/", listing.try_sample, name="sample"),
    path("matters/<uuid:matter_id>/", include(matter_patterns)),
    path("reviewers/", reviewers.reviewers, name="reviewers"),
    path("reviewers/new/", reviewers.edit_persona, name="new-persona"),
    path("reviewers/<uuid:persona_id>/", reviewers.edit_persona, name="persona"),
    path("reviewers/rubrics/new/", reviewers.edit_rubric, name="new-rubric"),
    path("reviewers/rubrics/<uuid:rubric_id>/", reviewers.edit_rubric, name="rubric"),
]
