"""Users, teams and roles. Every other record belongs to a team."""
