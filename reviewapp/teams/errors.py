from django.core.exceptions import PermissionDenied


class Refused(Exception):
    """A change that cannot be made. The message gives the user the cause and the cure."""


class RoleNeeded(PermissionDenied):
    def __init__(self, role: str) -> None:
        super().__init__(f"This needs the {role} role. Ask an owner of your team.")
