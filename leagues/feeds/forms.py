from django import forms


class SeasonForm(forms.Form):
    """Which season a feed is of: its number, 0 for the whole campaign, or blank for the latest."""

    season = forms.IntegerField(required=False, min_value=0, max_value=9999)
