/* Usage: client FRAMES [MAJOR...]. Tries each major version of OpenGL as a toolkit would, settles
   for 1, prints GL_RENDERER and draws frames that are each one pixel wider than the last. With no
   frames to draw, it tries to make a shader. With CLIENT_BITMAP set, each frame has a bitmap of two
   pixels. */
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <stdio.h>
#include <stdlib.h>

int main(int count, char** words) {
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
  EGLConfig config = NULL;
  EGLint found = 0;
  eglInitialize(display, NULL, NULL);
  eglBindAPI(EGL_OPENGL_API);
  eglGetConfigs(display, &config, 1, &found);
  for (int i = 2; i < count; ++i) {
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, atoi(words[i]), EGL_CONTEXT_MINOR_VERSION,
                              3, EGL_NONE};
    if (eglCreateContext(display, config, EGL_NO_CONTEXT, version)) return 1;
  }
  EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, NULL);
  eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
  puts((const char*)glGetString(GL_RENDERER));
  if (atoi(words[1]) == 0)
    return (int)((PFNGLCREATESHADERPROC)eglGetProcAddress("glCreateShader"))(GL_VERTEX_SHADER);
  for (int frame = 1; frame <= atoi(words[1]); ++frame) {
    const EGLint size[] = {EGL_WIDTH, frame, EGL_HEIGHT, 4, EGL_NONE};
    EGLSurface surface = eglCreatePbufferSurface(display, config, size);
    eglMakeCurrent(display, surface, surface, context);
    glClear(GL_COLOR_BUFFER_BIT);
    if (getenv("CLIENT_BITMAP")) {
      static const GLubyte rows[] = {0x80, 0, 0, 0, 0x80, 0, 0, 0};
      glWindowPos2i(0, 1);
      glBitmap(1, 2, 0, 0, 0, 0, rows);
    }
    eglSwapBuffers(display, surface);
  }
  return 0;
}
