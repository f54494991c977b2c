"""Getting, moving, trading and lighting items."""
