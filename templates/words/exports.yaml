tts:
  aside: "{title} (set aside)"
  fixed: "In a fixed order. Don't shuffle."
  shuffle: "Shuffle before play."
