from django.urls import path

from reviewapp.runpages import views

urlpatterns = [
    path("progress/", views.progress, name="progress"),
    path("cancel/", views.cancel, name="cancel"),
    path("retry/", views.retry, name="retry"),
    path("delete/", views.delete, name="delete"),
]
