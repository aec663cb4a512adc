from django.urls import path

from ragnarok_site.help import views

urlpatterns = [
    path("", views.chapter, name="help"),
    path("pictures/<str:picture_name>", views.picture, name="help_picture"),
    path("<slug:chapter_name>/", views.chapter, name="help_chapter"),
]
