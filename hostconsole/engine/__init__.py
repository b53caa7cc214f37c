"""Seats, the table, requests, events and the journal. It knows no theme."""
