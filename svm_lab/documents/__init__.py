"""What holds for any topic's state: links, files, figures, presets."""
