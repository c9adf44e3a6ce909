"""Single sign-on: a workspace's OpenID Connect provider, and coming in through it."""
