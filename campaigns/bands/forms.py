"""The forms that the pages of any band share."""

from django import forms

from campaigns.pages.forms import MoneyField, ReasonField


class BalanceForm(forms.Form):
    total = MoneyField(label="The right total")
    reason = ReasonField()
