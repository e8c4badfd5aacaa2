"""Marking interact(). A check is one function, and gives one fault at most.

``behaviour`` has a check for each rule of the game, which plays short games through a ``trial``.
``output`` has the checks of wording and layout, which read the turns of those same games.
``check`` runs them all. ``player`` gives each ``turn`` of a script.
"""
