from urllib.parse import urlsplit

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from campaigns.people.accounts import is_sign_up_open, reset_path
from campaigns.people.views.accounts import first_admin_path
from tests.cast import PASSWORD, Person, text_of

NEW = "a-new-shield-wall"
TWICE = {"new_password1": NEW, "new_password2": NEW}


@pytest.fixture
def admin(site):
    person = Person("root")
    User.objects.filter(pk=person.user.pk).update(is_superuser=True, is_staff=True)
    return person


def signs_in(name, password):
    client = Client()
    client.post(reverse("sign_in"), {"username": name, "password": password})
    return get_user(client).is_authenticated


def test_sign_up_needs_an_invitation_unless_the_admin_opens_it(admin):
    def signs_up(name):
        Client().post(reverse("sign_up"), {"name": name, "password": PASSWORD})
        return signs_in(name, PASSWORD)

    assert not signs_up("Asa")
    admin.post(reverse("site_accounts"), "open")
    assert "Create an account" in text_of(Client().get(reverse("sign_in")))
    assert signs_up("Bjorn")
    admin.post(reverse("site_accounts"), "close")
    assert not signs_up("Cnut")


def test_neither_an_organiser_nor_mere_staff_opens_sign_up_or_issues_a_reset_link(cast):
    User.objects.filter(pk=cast.organiser.user.pk).update(is_staff=True)
    for verb in ("open", "reset"):
        response = cast.organiser.post(reverse("site_accounts"), verb, account=cast.owner.user.pk)
        assert response.status_code == 404
    assert not is_sign_up_open()


def test_the_admins_reset_link_works_once_and_signs_other_devices_out(admin, cast):
    old_device, new_device = cast.owner.client, Client()
    issued = admin.post(reverse("site_accounts"), "reset", account=cast.owner.user.pk)
    path = urlsplit(issued.context["link"].url).path
    assert "For the account owen" in text_of(new_device.get(path))

    new_device.post(path, TWICE)

    assert get_user(new_device) == cast.owner.user
    assert not get_user(old_device).is_authenticated
    assert Client().post(path, TWICE).status_code == 404
    assert (signs_in("owen", PASSWORD), signs_in("owen", NEW)) == (False, True)


def test_a_reset_link_expires_and_fits_only_its_own_account(cast, settings):
    path = reset_path(cast.owner.user)
    for other in (cast.organiser.user.pk, 10**30):
        borrowed = path.replace(f"/{cast.owner.user.pk}/", f"/{other}/")
        assert Client().get(borrowed).status_code == 404
    settings.PASSWORD_RESET_TIMEOUT = -1
    assert Client().get(path).status_code == 404


def test_changing_a_password_takes_the_old_one_and_keeps_this_device_signed_in(cast):
    client = cast.owner.client
    client.post(reverse("account"), {"old_password": "a guess", **TWICE})
    assert not signs_in("owen", NEW)
    client.post(reverse("account"), {"old_password": PASSWORD, **TWICE})
    assert get_user(client).is_authenticated
    assert signs_in("owen", NEW)


def test_the_first_admin_is_asked_in_a_clubs_words_and_named_as_any_player_is(cast):
    def create(name, password=NEW, again=NEW):
        fields = {"username": name, "password1": password, "password2": again}
        return text_of(Client().post(first_admin_path(), fields))

    asked = text_of(Client().get(first_admin_path()))
    assert "Your name The group sees it, and it is your username. Password At least 8" in asked
    assert "That name is taken" in create(cast.owner.user.username.upper())
    assert "The two passwords differ" in create("Åsa O'Brien", again="another-shield-wall")
    assert "too short" in create("Åsa O'Brien", "axe", "axe")
    create(" Åsa  O'Brien")
    assert User.objects.get(is_superuser=True, is_staff=True).username == "Åsa O'Brien"
    assert signs_in("åsa o'brien", NEW)
