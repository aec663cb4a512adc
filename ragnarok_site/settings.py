from datetime import timedelta
from pathlib import Path

import django_stubs_ext
from django.utils.functional import lazy
from django.utils.module_loading import import_string

from ragnarok_site.config import Config

django_stubs_ext.monkeypatch()
_config = Config()

DATA_DIR = _config.data_dir
# A wheel carries the packs, templates and manual in the package; a checkout has them at its root.
_package = Path(__file__).resolve().parent
_content = _package if (_package / "fixtures").is_dir() else _package.parent
RULE_PACKS_DIR = _content / "fixtures"
MANUAL_DIR = _content / "docs"

# Kept in the database, so that every host has the same one. Lazy, because models load later.
_stored_key = lazy(lambda: import_string("ragnarok_site.preparing.secret_key")(), str)()
SECRET_KEY = _config.secret_key or _stored_key
DEBUG = _config.debug

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
PUBLIC_URL = str(_config.public_url or "").rstrip("/")
# Set by `serve --lan`.
LAN_URL = ""
if _config.public_url:
    ALLOWED_HOSTS.append(str(_config.public_url.host))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
# The server speaks only HTTP, so an https address means that a proxy stands in front.
BEHIND_PROXY = PUBLIC_URL.startswith("https:")
if BEHIND_PROXY:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # HSTS for subdomains, and preloading, would bind a club's other sites: not ours to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "ragnarok_site",
    "clans",
    "encounters",
    "frostgrave_captain",
    "aegir",
    "skirmish",
    "leagues",
    "campaigns",
    "tables",
    "ragnarok_site.admin_site.ClubAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "template_partials",
]

MIDDLEWARE = [
    "ragnarok_site.middleware.behind_proxy",
    "django.middleware.security.SecurityMiddleware",
    # Ahead of WhiteNoise, so that static files are compressed with no build step.
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "ragnarok_site.middleware.gate",
    "ragnarok_site.outages.OutageMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "campaigns.pages.middleware.PageMiddleware",
    "axes.middleware.AxesMiddleware",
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
            "builtins": [
                "campaigns.templatetags.identity",
                "campaigns.templatetags.play",
                "campaigns.templatetags.stats",
                "ragnarok_site.templatetags.help",
                "ragnarok_site.templatetags.look",
                "template_partials.templatetags.partials",
            ],
        },
    }
]
FORM_RENDERER = "campaigns.pages.forms.Renderer"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

DATABASES = {"default": _config.database}
# Each process has its own. Every key is made of what its value was drawn from, so none expires.
_in_memory = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "TIMEOUT": None}
CACHES = {
    "default": {"BACKEND": _in_memory["BACKEND"]},
    "pages": {**_in_memory, "LOCATION": "pages", "OPTIONS": {"MAX_ENTRIES": 60}},
    "template_fragments": {**_in_memory, "LOCATION": "cards", "OPTIONS": {"MAX_ENTRIES": 600}},
}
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
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "ragnarok_site.signing_in.ChosenDemoPasswordGuard",
    "django.contrib.auth.backends.ModelBackend",
]
# By name and address together: a whole club shares the address of its wifi.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "ragnarok_site.signing_in.attempted_name"
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_SENSITIVE_PARAMETERS = ["username"]
AXES_LOCKOUT_TEMPLATE = "429.html"

# Each upload has a limit of its own, at or below this one on a whole request.
MOST_REQUEST_MEGABYTES = 65
# The table editor posts about ten fields a row, and a table may have 1,000 rows.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000
DATA_UPLOAD_MAX_MEMORY_SIZE = 8 * 2**20
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

# The only place that the site sends anything, and only once an organiser gives it a webhook.
DISCORD_API = "https://discord.com/api/v10"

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
    "loggers": {
        "django": {"handlers": []},
        # A refusal is an ordinary answer, not something for the host's log.
        "django.request": {"level": "ERROR"},
        # The visitor's page explains it, and scanners would fill the log with tracebacks.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}
