"""The functions that rules call. Their keywords are a rule's named inputs, outputs and settings.

A job runs again when its module changes, or any that it imports. So each stage has a module of its own.
"""
