"""Spellbooks, spell slots and other sources of spells."""
