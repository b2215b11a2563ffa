"""What a class needs beside the pictures: questions and steps, pixels in words, and labs."""
