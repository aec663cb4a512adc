from django.urls import path

from campaigns.wizard import views

urlpatterns = [
    path("post-games/<uuid:side_id>/", views.post_game, name="post_game"),
]
