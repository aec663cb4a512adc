from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "ragnarok_site"
