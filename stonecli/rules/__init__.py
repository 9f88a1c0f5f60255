"""The rules of every game: boards, turns and outcomes. Nothing here reads or prints."""
