"""Copies shared Google Sheets into a folder. Nothing else in kitgen uses the network."""
