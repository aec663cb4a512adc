from functools import cache
from pathlib import Path
from typing import Any

import dj_database_url
import django_stubs_ext
from django.utils.functional import lazy

from ragnarok_site.config import Config, stored_secret_key

django_stubs_ext.monkeypatch()
_config = Config()

DATA_DIR = _config.data_dir
# A wheel carries the packs and templates inside the package; a checkout has them at its root.
_package = Path(__file__).resolve().parent
_content = _package if (_package / "fixtures").is_dir() else _package.parent
RULE_PACKS_DIR = _content / "fixtures"

# Lazy, so that a command which needs no site creates none.
SECRET_KEY = _config.secret_key or lazy(cache(stored_secret_key), str)(DATA_DIR)
DEBUG = _config.debug
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
PUBLIC_URL = LAN_URL = ""

INSTALLED_APPS = [
    "ragnarok_site",
    "clans",
    "encounters",
    "frostgrave_captain",
    "aegir",
    "campaigns",
    "tables",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "template_partials",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    # Ahead of WhiteNoise, so that static files are compressed with no build step.
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "campaigns.middleware.PageMiddleware",
]

ROOT_URLCONF = "ragnarok_site.urls"
WSGI_APPLICATION = "ragnarok_site.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_content / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["campaigns.templatetags.play", "template_partials.templatetags.partials"],
        },
    }
]
FORM_RENDERER = "campaigns.forms.Renderer"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

_database: dict[str, Any] = (
    dict(dj_database_url.parse(_config.database_url))
    if _config.database_url
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "ragnarok.sqlite3"}
)
if _database["ENGINE"].endswith("sqlite3"):
    _database["OPTIONS"] = {
        # An immediate transaction is the campaign lock; full sync keeps what was acknowledged.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
DATABASES = {"default": _database | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

LOGIN_URL = "sign_in"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "sign_in"
# A club may meet once a month.
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = _config.time_zone

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # A refusal is an ordinary answer, not something for the host's log.
    "loggers": {"django": {"handlers": []}, "django.request": {"level": "ERROR"}},
}
