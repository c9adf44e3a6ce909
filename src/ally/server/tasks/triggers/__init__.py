"""What schedules and hooks share. Each is a trigger: a frozen brief that starts one agent."""
