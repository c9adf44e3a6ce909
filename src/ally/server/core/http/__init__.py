"""What surrounds the routes: guards, error bodies and the web app's files."""
