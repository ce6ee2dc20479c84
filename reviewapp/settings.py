"""Every setting that varies comes from the environment; docs/configuration.md lists them."""

import os
import sys
from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from csp.constants import NONE, SELF

from reviewapp import datafolder, paths

django_stubs_ext.monkeypatch()
env = environ.Env()

DATA_FOLDER = datafolder.prepare()
# Not through `env`, which takes a value that starts with $ for the name of another variable.
SECRET_KEY = os.environ.get("COLDREAD_SECRET_KEY") or datafolder.secret_key(DATA_FOLDER)
DEBUG = env.bool("COLDREAD_DEBUG", False)

# Address

PUBLIC_URL = env.str("COLDREAD_URL", "").rstrip("/")
# Where links in mail lead. `serve` passes its own address to the processes that it starts.
BASE_URL = PUBLIC_URL or env.str("COLDREAD_LOCAL_URL", "http://127.0.0.1:8000")
SOURCE_URL = env.str("COLDREAD_SOURCE_URL", "")
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]"]
TRUSTED_PROXY = env.str("COLDREAD_TRUSTED_PROXY", "127.0.0.1")

if PUBLIC_URL:
    _address = urlsplit(PUBLIC_URL)
    if _address.scheme not in ("http", "https") or not _address.hostname or _address.path:
        sys.exit("COLDREAD_URL must be a scheme and a host, like https://coldread.example.com.")
    ALLOWED_HOSTS.append(_address.hostname)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

if PUBLIC_URL.startswith("https://"):
    SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = int(timedelta(days=365).total_seconds())
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    SECURE_HSTS_PRELOAD = True
    SESSION_COOKIE_SECURE = True
    CSRF_COOKIE_SECURE = True

# Application

INSTALLED_APPS = [
    "reviewapp.api",
    "reviewapp.audit",
    "reviewapp.mail",
    "reviewapp.matters",
    "reviewapp.reminders",
    "reviewapp.runs",
    "reviewapp.signoff",
    "reviewapp.statements",
    "reviewapp.teams",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "django_htmx",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "reviewapp.teams.middleware.current_team",
]

ROOT_URLCONF = "reviewapp.urls"
WSGI_APPLICATION = "reviewapp.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [paths.TEMPLATES],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

TIME_ZONE = env.str("COLDREAD_TIME_ZONE", "UTC")
USE_I18N = False

# Database

DATABASES = {
    "default": env.db_url_config(url)
    if (url := env.str("DATABASE_URL", ""))
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_FOLDER / "coldread.sqlite3"}
}
DATABASES["default"] |= {"CONN_MAX_AGE": 300, "CONN_HEALTH_CHECKS": True}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["OPTIONS"] = {
        # A transaction that takes the write lock late fails at once; one that starts with it waits.
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        # secure_delete overwrites deleted rows, so a deleted matter's text leaves the file too.
        "init_command": "PRAGMA journal_mode=WAL;PRAGMA synchronous=NORMAL;PRAGMA secure_delete=ON",
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Queue

REDIS_URL = env.str("REDIS_URL", "")
CELERY_BROKER_URL = REDIS_URL or f"sqla+sqlite:///{DATA_FOLDER / 'queue.sqlite3'}"
# A job whose worker has been silent for this long is given to another.
JOB_LEASE = timedelta(seconds=env.float("COLDREAD_LEASE_SECONDS", 30))
WORKER_THREADS = env.int("COLDREAD_JOB_THREADS", 8)

# The cache holds rate limits. Several web servers share them in the database and not in Redis, so
# that signing in outlasts its outages.
_cache = "db.DatabaseCache" if REDIS_URL else "locmem.LocMemCache"
CACHES = {
    "default": {
        "BACKEND": f"django.core.cache.backends.{_cache}",
        "LOCATION": "cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},  # Making room would end a lock-out early.
    }
}

# Files

STORAGES: dict[str, dict[str, Any]] = {
    "default": {
        "BACKEND": "django.core.files.storage.FileSystemStorage",
        "OPTIONS": {"location": env.str("COLDREAD_FILES", "") or DATA_FOLDER / "files"},
    },
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
if bucket := env.str("COLDREAD_S3_BUCKET", ""):
    STORAGES["default"] = {
        "BACKEND": "storages.backends.s3.S3Storage",
        "OPTIONS": {
            "bucket_name": bucket,
            "endpoint_url": env.str("COLDREAD_S3_ENDPOINT", "") or None,
        },
    }

# Above the 300 files that a matter may hold, so that the form refuses more and can say why.
DATA_UPLOAD_MAX_NUMBER_FILES = 1000
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000

STATIC_URL = "/static/"
STATICFILES_DIRS = [paths.STATIC]
# Served from where they are, so there is no collectstatic step.
WHITENOISE_USE_FINDERS = True

# Accounts

AUTH_USER_MODEL = "teams.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {
        "NAME": "django.contrib.auth.password_validation.MinimumLengthValidator",
        "OPTIONS": {"min_length": 10},
    },
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"

ACCOUNT_ADAPTER = "reviewapp.teams.adapters.AccountAdapter"
ACCOUNT_EMAIL_NOTIFICATIONS = True
ACCOUNT_EMAIL_SUBJECT_PREFIX = "Coldread: "
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_FORMS = {
    "change_password": "reviewapp.teams.forms.account.ChangePasswordForm",
    "login": "reviewapp.teams.forms.account.LoginForm",
    "reauthenticate": "reviewapp.teams.forms.account.ReauthenticateForm",
    "reset_password": "reviewapp.teams.forms.account.ResetPasswordForm",
    "reset_password_from_key": "reviewapp.teams.forms.account.ResetPasswordKeyForm",
    "set_password": "reviewapp.teams.forms.account.SetPasswordForm",
}
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_REAUTHENTICATION_METHODS = ["password", "mfa"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_USER_MODEL_USERNAME_FIELD = None

MFA_ALLOW_UNVERIFIED_EMAIL = True  # An invitation fixes the address, and mail may not work.
MFA_TOTP_ISSUER = "Coldread"
MFA_TOTP_TOLERANCE = 1

SOCIALACCOUNT_ADAPTER = "reviewapp.teams.adapters.SingleSignOnAdapter"
SOCIALACCOUNT_EMAIL_AUTHENTICATION = True
SOCIALACCOUNT_EMAIL_AUTHENTICATION_AUTO_CONNECT = True
# A link and not a form, since the policy below lets no form lead to another host.
SOCIALACCOUNT_LOGIN_ON_GET = True
if issuer := env.str("COLDREAD_OIDC_ISSUER", ""):
    SOCIALACCOUNT_PROVIDERS = {
        "openid_connect": {
            "APP": {
                "provider_id": "sso",
                "name": env.str("COLDREAD_OIDC_NAME", "") or "single sign-on",
                "client_id": env.str("COLDREAD_OIDC_CLIENT_ID"),
                "secret": env.str("COLDREAD_OIDC_CLIENT_SECRET"),
                "settings": {"server_url": issuer.rstrip("/"), "oauth_pkce_enabled": True},
            }
        }
    }

API_REQUESTS_A_MINUTE = env.int("COLDREAD_API_REQUESTS_A_MINUTE", 600)

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

# Mail

EMAIL_URL = env.str("EMAIL_URL", "")
globals().update(env.email_url_config(EMAIL_URL or "dummymail://"))
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = env.str("COLDREAD_MAIL_FROM", "") or "Coldread <coldread@localhost>"

# Logs

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "reviewapp.logs.DiscreetFormatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    # Below WARNING, libraries log request bodies, and those hold documents.
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "reviewapp": {"level": env.str("COLDREAD_LOG_LEVEL", "INFO")},
    },
}
