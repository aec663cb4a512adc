from django import forms


class MakeForm(forms.Form):
    player = forms.UUIDField(required=False)


class RevokeForm(forms.Form):
    link = forms.UUIDField()
