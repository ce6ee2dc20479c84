"""The HTTP API. It acts through the same services, and with the same roles, as the pages."""
