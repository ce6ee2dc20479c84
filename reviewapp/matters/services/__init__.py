"""Every change to a matter. Each service owns its transaction and writes its audit record."""
