from typing import Any

from django import forms
from django.contrib.auth import authenticate, password_validation
from django.contrib.auth.forms import (
    AuthenticationForm,
    PasswordChangeForm,
    SetPasswordForm,
)
from django.contrib.auth.models import User
from django.http import HttpRequest

from campaigns.pages.forms import NameField
from campaigns.people.accounts import account_name
from campaigns.people.actions.invitations import DEFAULT_DAYS

_NAME_HINT = "The group sees it, and it is your username."
_PASSWORDS_DIFFER = "The two passwords differ. Type them both again."


def _tidy(name: str) -> str:
    return " ".join(User.normalize_username(name).split())


class NewPasswordField(forms.CharField):
    def __init__(self, help_text: str = "At least 8 characters.", **kwargs: Any) -> None:
        super().__init__(
            max_length=200,
            strip=False,
            help_text=help_text,
            widget=forms.PasswordInput({"autocomplete": "new-password"}),
            **kwargs,
        )


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match an account.",
    }

    def clean_username(self) -> str:
        typed = _tidy(self.cleaned_data["username"])
        return account_name(typed) or typed


class AccountForm(forms.Form):
    """Cleans to a `user`: a new, unsaved one, or the account that the name and password open."""

    name = NameField(
        label="Your name",
        help_text=_NAME_HINT,
        widget=forms.TextInput({"autocomplete": "username"}),
    )
    # Asked once: on a phone a second box costs more than the rare reset link that it saves.
    password = NewPasswordField()

    def __init__(self, request: HttpRequest, name: str = "") -> None:
        data = request.POST if request.method == "POST" else None
        super().__init__(data, initial={"name": name})
        self.request = request

    def clean_name(self) -> str:
        # Normalising can lengthen a name, or empty it.
        name: str = self.fields["name"].clean(_tidy(self.cleaned_data["name"]))
        return name

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        name, password = self.cleaned_data["name"], self.cleaned_data["password"]
        if existing := account_name(name):
            if user := authenticate(self.request, username=existing, password=password):
                return {"user": user}
            message = "That name is taken. Choose another or, if it is yours, give its password."
            raise forms.ValidationError({"name": message})
        user = User(username=name)
        try:
            password_validation.validate_password(password, user)
        except forms.ValidationError as error:
            raise forms.ValidationError({"password": error.messages}) from error
        user.set_password(password)
        return {"user": user}


class FirstAdminForm(forms.Form):
    """The password is asked twice, since nobody could give this account a reset link."""

    username = NameField(
        label="Your name",
        help_text=_NAME_HINT,
        widget=forms.TextInput({"autocomplete": "username", "autofocus": True}),
    )
    password1 = NewPasswordField(label="Password")
    password2 = NewPasswordField(label="The password again", help_text="")

    def clean_username(self) -> str:
        name: str = self.fields["username"].clean(_tidy(self.cleaned_data["username"]))
        if account_name(name):
            raise forms.ValidationError("That name is taken. Choose another.")
        return name

    def clean_password1(self) -> str:
        password: str = self.cleaned_data["password1"]
        password_validation.validate_password(password)
        return password

    def clean_password2(self) -> str:
        again: str = self.cleaned_data["password2"]
        if again != self.cleaned_data.get("password1", again):
            raise forms.ValidationError(_PASSWORDS_DIFFER)
        return again

    def admin(self) -> User:
        """Not yet saved."""
        user = User(username=self.cleaned_data["username"], is_staff=True, is_superuser=True)
        user.set_password(self.cleaned_data["password1"])
        return user


class ResetPasswordForm(SetPasswordForm):  # type: ignore[type-arg]  # Generic only in the stubs.
    error_messages = {**SetPasswordForm.error_messages, "password_mismatch": _PASSWORDS_DIFFER}
    new_password1 = NewPasswordField(label="New password")
    new_password2 = NewPasswordField(label="The new password again", help_text="")


class ChangePasswordForm(ResetPasswordForm, PasswordChangeForm):
    error_messages = {
        **ResetPasswordForm.error_messages,
        "password_incorrect": "That is not your present password.",
    }


class InviteForm(forms.Form):
    days = forms.TypedChoiceField(
        label="It works for",
        coerce=int,
        choices=[(1, "A day"), (7, "A week"), (30, "30 days")],
        initial=DEFAULT_DAYS,
    )


class InvitationForm(forms.Form):
    invitation = forms.UUIDField()


class PlayerForm(forms.Form):
    name = NameField(label="Player's name")


class MemberForm(forms.Form):
    member = forms.UUIDField(label="Player")


class RenameForm(MemberForm):
    name = NameField()


class RoleForm(MemberForm):
    is_organiser = forms.BooleanField(required=False)


class GiveBandForm(forms.Form):
    band = forms.UUIDField(label="Give", widget=forms.Select)
    member = forms.UUIDField(label="To", widget=forms.Select)


class ChooseAccountForm(forms.Form):
    account = forms.ModelChoiceField(
        User.objects.filter(is_active=True).order_by("username"), empty_label="Choose…"
    )
