"""Read what a row's English says that the app should do.

`lexicon` holds a game's words, and the `_phrases` modules the usual wordings of each effect.
`clauses` finds what one clause says, `cues` notices what makes that uncertain, `sentences` reads a
run of clauses, and `rows` adds titles, small rolls and choices.

One rule holds throughout: an effect is certain only if its whole clause was recognised, and any
other clause that sounds like a rule is handed back as unread.
"""
