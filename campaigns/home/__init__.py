"""The pages that answer “what now?”: a person's campaigns, and each campaign's front page."""
