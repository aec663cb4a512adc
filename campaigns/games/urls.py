from django.urls import path

from campaigns.games import views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/games/new/", views.new_game, name="new_game"),
    path("games/<uuid:game_id>/", views.game, name="game"),
    path("games/<uuid:game_id>/correct/", views.correct, name="correct_game"),
]
