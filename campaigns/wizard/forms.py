from django import forms


class UndoFromForm(forms.Form):
    step = forms.SlugField()
