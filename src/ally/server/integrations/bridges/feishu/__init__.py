"""Feishu and Lark: their wire protocol and formats, and the routes of their bridge."""
