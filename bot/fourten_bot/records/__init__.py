"""The stored records that several features read."""
