from django import forms

from leagues.news.actions import POSTED_AT_WILL
from leagues.news.discord import Address, read_address
from leagues.news.models import Topic


class ConnectForm(forms.Form):
    # As a password, so that no page ever gives it back.
    webhook = forms.CharField(
        label="Webhook address",
        max_length=400,
        widget=forms.PasswordInput({"autocomplete": "off"}),
    )

    def clean_webhook(self) -> Address:
        # Chat programs put a link in angle brackets.
        address = read_address(self.cleaned_data["webhook"].strip("<>"))
        if address is None:
            raise forms.ValidationError(
                "That is not the address of a Discord webhook, which begins with "
                "https://discord.com/api/webhooks/. Use Copy Webhook URL in Discord."
            )
        return address


class TopicsForm(forms.Form):
    topics = forms.MultipleChoiceField(
        label="What is posted",
        choices=Topic.choices,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )


class PostForm(forms.Form):
    topic = forms.ChoiceField(choices=[(topic.value, topic.label) for topic in POSTED_AT_WILL])
    part = forms.CharField(required=False, max_length=36)


class AnnouncementForm(forms.Form):
    announcement = forms.IntegerField(min_value=1, max_value=2**62)


class NightForm(forms.Form):
    night = forms.DateField(input_formats=["%Y-%m-%d"])
