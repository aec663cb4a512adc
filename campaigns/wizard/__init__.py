"""The post-game's frame: steps, their order and their rolls. Each game supplies the steps."""
