"""Every change to a sign-off. Each service checks who is acting, and holds the matter's lock."""
