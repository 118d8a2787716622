module live2048

go 1.26.0
