"""What `ally phone` needs: Tailscale, the check of an address, and the QR code."""
