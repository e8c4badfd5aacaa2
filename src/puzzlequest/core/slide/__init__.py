"""The sliding puzzle: its boards, their parity, and shuffles."""
