"""Read what a row's English says that the app should do.

`lexicon` holds a game's words, and the `_phrases` modules the usual wordings of each effect.
`clauses` finds what one clause says, `cues` notices what makes that uncertain, `sentences` reads a
run of clauses, `stories` judges the words that are left over, and `rows` adds titles, small rolls
and choices.

One rule holds throughout: an effect is certain only if its whole clause was recognised, and no
other words of the row could change it. Any that could are handed back as unread.
"""
