"""The dialogs of a campaign."""
